# %% [markdown]
# # Lab: selection and new data
#
# Does the model that adjusted R² picks predict best? With invented data we know the truth, and can
# draw as many new observations as we like to find out.
#
# <!-- install: matplotlib -->
#
# ## Three worlds
#
# In the *sparse* world, two candidates matter a lot and the rest not at all. In the *dense* world
# every candidate matters, with a slope well above its standard error. In the *faint* world every
# candidate matters too, but with a slope below its standard error.

# %%
import numpy as np

import adjr2

rng = np.random.default_rng(1)
rows, names = 40, list("abcdefghij")
worlds = {
    "sparse": np.array([1.0] * 2 + [0.0] * 8),
    "dense": np.full(10, 0.3),
    "faint": np.full(10, 0.08),
}


def draw(slopes, n):
    x = rng.normal(size=(len(names), n))
    y = slopes @ x + rng.normal(size=n)
    return dict(zip(names, x, strict=True), y=y)


print(f"n = {rows}, candidates = {len(names)}")

# %% [markdown]
# Each training set has 40 observations and 10<!-- candidates --> candidates. The errors have a
# variance of one, so no model can expect a smaller test error than that.
#
# ## One search, four places to stop
#
# `forward` adds the best candidate for as long as adjusted R² rises<!-- when F > 1 -->. A
# [stricter criterion](../lessons/other-criteria.md) walks the same path and stops sooner: at the
# first step whose $F$ does not exceed its threshold. To see whether choosing helps at all, we also
# fit the model that keeps every candidate.

# %%
from itertools import pairwise

criteria = ["adjusted_r2", "aic", "bic", "f_test"]


def stop(path, criterion):
    for old, new in pairwise(path):
        size = {"n": old.n, "k": old.k}
        step = adjr2.compare(
            **size,
            sse_reduced=old.sse,
            sse_full=new.sse,
        )
        if step.f <= adjr2.thresholds(**size)[criterion]:
            return old
    return path[-1]


def error(fit, data):
    b = fit.coefficients
    parts = [b[x] * data[x] for x in fit.predictors]
    guess = b["(intercept)"] + sum(parts)
    return np.mean((data["y"] - guess) ** 2)


def trial(slopes):
    train, new = draw(slopes, rows), draw(slopes, 2000)
    path = adjr2.forward(train, response="y", candidates=names)
    everything = adjr2.fit(train, response="y", predictors=names)
    fits = [everything, *(stop(path, name) for name in criteria)]
    return [(f.k, f.sse / f.df, error(f, new)) for f in fits]


def study(world, repeats=300):
    trials = [trial(worlds[world]) for _ in range(repeats)]
    means = np.mean(trials, axis=0)
    print("repeats =", repeats)
    print("criterion    kept  claimed  actual")
    for name, (k, mse, new) in zip(["keep_all", *criteria], means, strict=True):
        print(f"{name:11}  {k:4.1f}  {mse:7.2f}  {new:6.2f}")
    return means[:, 2]


# %% [markdown]
# For each criterion we average three things. The first is the number of predictors *kept*. The
# second is the residual mean square, which is what the model has *claimed* for itself on the
# training set. The third is its *actual* test error: the average squared prediction error on new
# observations.
#
# ## The sparse world

# %%
sparse = study("sparse")

# %% [markdown]
# Over 300<!-- repeats --> training sets, adjusted R² keeps 4.7<!-- adjusted_r2_kept -->
# predictors on average, although only two are real. Its residual mean square is
# 0.88<!-- adjusted_r2_claimed -->, which is better than the truth allows, but its test error is
# 1.32<!-- adjusted_r2_actual -->. BIC claims less and does better, with a test error of
# 1.18<!-- bic_actual -->. Keeping everything gives 1.40<!-- keep_all_actual -->, so here every
# criterion helps.
#
# ## The dense world

# %%
dense = study("dense")

# %% [markdown]
# Now the order is reversed. The test error is 1.51<!-- adjusted_r2_actual --> for adjusted R² and
# 1.80<!-- bic_actual --> for BIC, because a high threshold throws real effects away. And keeping
# everything beats them all, at 1.40<!-- keep_all_actual -->. Here each of the searches does harm.
#
# ## The faint world

# %%
faint = study("faint")

# %% [markdown]
# Every candidate is real here too, yet the high threshold wins again. Estimating so small a slope
# adds more to the test error than leaving it out does.

# %% alt="Test error. Choosing hurts in the dense world, and helps in the others."
import matplotlib.pyplot as plt

labels = ["keep all", "adj. R²", "AIC", "BIC", "5% test"]
plt.plot(labels, dense, "o-", label="dense world")
plt.plot(labels, sparse, "s--", label="sparse world")
plt.plot(labels, faint, "^:", label="faint world")
plt.ylim(bottom=1)
plt.ylabel("test error")
plt.legend(loc="upper left")
plt.show()

# %% [markdown]
# ## What to take away
#
# No threshold wins in every world, not even against keeping everything, and you are not told which
# world you live in. But in all three, the residual mean square is smaller, on average, than the
# test error. Part of the gap comes from selection. The rest arises because the coefficients are
# only estimates, which the mean square does not allow for. To report how well a chosen model
# predicts, measure it on observations that played no part in choosing it.
#
# **Try it.** Give the training sets ten times as many observations. Do the criteria still differ?
