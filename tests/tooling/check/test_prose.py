import pytest

from _tooling.check import check, check_file
from tests.tooling.sample import CALL, CODE, block, example, faults

TABLE = "| | Reduced | Full |\n|---|---|---|\n| SSE | {} | {} |\n| R² | 0.583 | 0.6 |"


@pytest.mark.parametrize(
    "prose",
    [
        "With 24 rows and 2 predictors, SSE goes from 500 to 480.",
        "The residual sum of squares drops from 500 to 480, and SST is 1,200.",
        "The full model's R² is 60%; in the reduced model, R² is 58.3 %.",
        "Adjusted R² is 0.5437 before and 0.54 after.",
        "The full model has 20 degrees of freedom and a mean square of 24.",
        "Its partial F, .83, is less than 1, so adjusted R² goes down.",
        "F is about 1, and the p-value is 0.37: far from the 5% level.",
        "Compare F with 1. It does not exceed 1, so adjusted R² does not rise.",
        "The predictor raises R² but lowers adjusted R².",
        "It removes 20<!-- sse_reduced - sse_full --> of the error, at a cost of \\$.",
        "Does adjusted R² rise? A rise needs more.",
        "Adjusted R² would have risen if $F > 1$.",
        "$F = \\dfrac{500 − 480}{480/20} \\approx 0.83 < 1$, and $\\mathrm{SST} = 1{,}200$.",
        "$\\bar{R}_F^2 = 1 - \\frac{24}{52.17} = 0.54$ for\u00a0$n\u00a0=\u00a024$.",
        "1. As lesson 2 showed, `x1` and x2 are in W1.",
        "See the 2026<!-- exempt: a year --> edition.",
        "The full model has 3 predictors, for 24 claim files.",
        "Adjusted R², unlike R², falls. R² goes up, but the adjusted version goes down.",
        "SSE falls by 20, and adjusted R² falls by about 0.004.",
        "Dropping the predictor raises adjusted R². It is not significant.",
        "The reduced model has the higher adjusted R², and $R^2 \\approx 0.583$.",
        "The partial F is $20/24 \\approx 0.83$, on 1 and 20 degrees of freedom.",
        "$F(1, 20) = 0.83$, $\\text{SSE}_{\\text{full}} = 480$, $\\nu = 24 - 4 = 20$.",
        "Recall that $R^2_{\\text{adj}} = 1 - (1 - R^2)(n - 1)/(n - k - 1)$.",
        "| Model | SSE |\n|---|---|\n| Without age | 500 |\n| With age | 480 |",
        TABLE.format(500, 480),
        # Any value of the example, a story, and notation that cannot be read.
        "SSE is 480. We saw 23.81, 4% and 0.913, beside 4.35.",
        "In 2019, 7 firms paid \\$4.50 each, as section 9.8 tells.",
        "$F = 10/12$, $\\bar R^2_F = 1 - \\frac{480/1200}{20/23}$ and $\\sum_i e_i^2 = 480$.",
        "The model is $y = \\beta_0 + \\beta_7 x + \\beta_{17} z$. So $d_1 = 20/24 = 0.83$.",
        "There were two groups (*n* = 12 per group), and the first gave *p* < .001.",
        "The partial F is 20 / (480 / 20) ≈ 0.83. MSE = 480 ÷ 20 = 24.",
        "A test at $\\alpha = 0.025$ would agree.",
        "| Sample | RSS |\n|---|---|\n| Early | 210.5 |\n\n$RSS_U = 210.5 + 269.5 = 480$",
        "The curve runs over F from 0 to 6, above a dashed 5% line.",
        # The notation of other books.
        "With $k = 4$ parameters in all, $\\nu = n - k = 20$.",
        "$SSR_r = 500$, $SSR_{ur} = 480$, $RSS_u = 480$, $\\mathrm{SSR} = 720$.",
        "$SSE_0 = 500$, $SSE_1 = 480$, $SSE_1 = 500$ and $F = (SSE_1 - SSE_2)/(SSE_2/20)$.",
        "$R^2_{adj} = .54$, $R_a^2 = 0.5437$, $\\Delta R^2 = .017$, $F_{partial} = .83$.",
        "With $k = 3$ regressors in the unrestricted model, $F_{1,20} = 4.35$ is critical.",
        "*F*(1, 20) = 0.83, *p* = .372, adjusted $R^2 = .54$.",
        # Words that look like claims about the example, and are not.
        "Dividing by 21 would give $F = 20/(480/21) = 0.875$. The critical F is 4.35.",
        "Over 1, adjusted R² goes up. SSE improves from 500 to 480.",
        "Imposing the restriction raises adjusted R². Each group has 2 observations.",
    ],
)
def test_true_sentences_pass_however_they_are_worded(prose):
    assert faults(example(prose)) == []


@pytest.mark.parametrize(
    ("prose", "message"),
    [
        ("F is 0.8334.", "has 0.8334 for F, which is 0.83333333"),
        ("F is 1.", "has 1 for F"),
        ("F is −0.83.", "has −0.83 for F"),
        ("$p = 0.73$", "has 0.73 for p-value, which is 0.372"),
        ("$p = 7$", "has 7 for the reduced model’s k, which is 2"),
        ("$n = 2.4$", "has 2.4 for n, which is 24"),
        ("SSE is 470.", "SSE, which is 500; or for the full model’s SSE, which is 480"),
        ("$SSR_{ur} = 500$", "the full model’s SSE, which is 480"),
        ("$\\Delta R^2 = .08$", "0.016666667"),
        ("$R_a^2 = .6$", "adjusted R², which is 0.54"),
        ("$F_{partial} = 1{,}250$", "has 1250 for F"),
        ("*F*(20, 1) = 0.83", "than 1 and 20"),
        ("$F = (SSE_r - SSE_u)/(SSE_r/\\nu)$", "is false at"),
        ("It went up from 0.6 to 0.583.", "is not the way from 0.6 to 0.583"),
        ("$F$ is below 2, so adjusted R² falls.", "is not the bar"),
        ("In a sample of 25 files.", "has 25 for n"),
        ("$s_0^2 = 24.0$", "the reduced model’s MSE"),
        ("Adjusted R² is 0.5437 with it and 0.54 without.", "the full model’s adjusted R²"),
        ("The bars are 2.83 for AIC and 1.74 for BIC.", "has 2.83 for AIC"),
        ("The model with age is preferred.", "adjusted R² falls"),
        ("Deleting it would lower adjusted R².", "adjusted R² falls"),
        ("Adjusted R² goes down when you drop it.", "adjusted R² falls"),
        ("Take the average drop for each column. Adjusted R² rises.", "adjusted R² falls"),
        ("F is 0,83.", "Write a decimal point"),
        ("SSE goes from 480 to 500.", "has 480 for the reduced model’s SSE, which is 500"),
        ("There are 20 rows.", "has 20 for n, which is 24"),
        ("We saw 480<!-- 480 -->.", "names no value"),
        ("We saw 480<!-- ssefull -->.", "The nearest names: sse_full, "),
        ("In 2026<!-- exempt -->.", "exempt without a reason"),
        ("![F is 0.9](figure:rule)", "has 0.9 for F"),
        ("$\\mathrm{SSE}_R = 480$", "has 480 for the reduced model’s SSE"),
        ("$F = 20/21 \\approx 0.8333$", "comes to 0.95238095"),
        ("$F \\approx 0.83 > 1$", "claims 0.83 > 1, which is false"),
        ("$F = \\binom{5}{6}$", "has 5, which the example does not compute"),
        ("$\\frac{1$", "bad TeX"),
        ("It costs $5.", "$ is never closed"),
        ("F exceeds 1.", "which is false"),
        ("Adjusted R² increases.", "on adding, adjusted R² falls"),
        ("Adjusted R² is higher in the full model.", "on adding, adjusted R² falls"),
        ("Adjusted R² stays the same.", "on adding, adjusted R² falls"),
        ("Adjusted R² does not fall.", "on adding, adjusted R² falls"),
        ("R² falls.", "on adding, R² rises"),
        ("The partial F is $20/21 \\approx 0.95$.", "comes to 0.95238095 for F"),
        (
            "The full model has $24 - 2 - 1 = 21$ degrees of freedom.",
            "comes to 21 for the full model’s df",
        ),
        ("The full model has 2 predictors.", "which is 3"),
        ("$F(1, 21) = 0.83$", "than 1 and 20"),
        ("Find the partial $F$. <!-- ask: p_value -->", "not what this question asks"),
        ("Find the full model's adjusted R². <!-- ask: r2_full -->", "not what this question"),
        ("Find the full model's R². <!-- ask: r2_reduced -->", "not what this question"),
        ("The predictor is significant.", "not what the test says"),
        ("Adjusted R², like R², rises.", "adjusted R² falls"),
        ("R² rises, and so does adjusted R².", "adjusted R² falls"),
        ("Both R² and adjusted R² fall.", "R² rises"),
        ("SSE falls. **Verdict:** unchanged.", "adjusted R² falls"),
        ("$F$ clears the bar.", "adjusted R² falls"),
        ("It is a tie.", "adjusted R² falls"),
        ("$F$ is greater than one.", "which is false"),
        ("![Bars](figure:sharez)", "no figure 'sharez'"),
        ("Text. <!-- see: nowhere -->", "names no example"),
    ],
)
def test_false_sentences_name_the_line_and_the_right_value(prose, message):
    assert any(f.startswith("4: ") and message in f for f in faults(example(prose)))


def test_exchanged_cells_are_both_reported():
    assert [fault[:8] for fault in faults(example(TABLE.format(480, 500)))] == [
        "6: “480”",
        "6: “500”",
    ]


def test_a_number_from_another_example_is_wrong():
    other = example("F is 0.8333.", "import adjr2\nprint(adjr2.compare_t(n=9, k=1, t=2))")
    assert "which is 4" in faults(example("F is 0.8333.") + other)[0]


def test_a_printed_value_vouches_for_the_digits_that_it_has():
    code = "import adjr2\nadjr2.thresholds(n=9, k=1)\nprint('share = 0.445')"
    assert faults(example("The share is 0.445, or 0.44, or 0.45.", code)) == []
    assert len(faults(example("The share is 0.4451, or 0.46.", code))) == 2


@pytest.mark.parametrize(
    ("statement", "true"),
    [
        ("$\\bar R^2 = 1 - (1 - R^2)\\frac{n - 1}{n - k - 1}$", True),
        ("$\\bar R^2 = 1 - (1 - R^2)\\frac{n - 1}{n - k}$", False),
        ("For $q = 1$, $F = (SSE_R - SSE_F)/(SSE_F/\\nu)$", True),
        ("For $q = 1$, $F = (SSE_R - SSE_F)/(SSE_R/\\nu)$", False),
        ("$F > 1 \\iff s_F < s_R$", True),
        ("$F \\ge 1 \\iff s_F < s_R$", False),
        ("Adjusted R² rises when $F > 1$, and falls when $F < 1$.", True),
        ("Adjusted R² falls when $F > 1$.", False),
        ("Adjusted R² rises when $F > 2$.", False),
        ("R² never falls, but adjusted R² can fall.", True),
        ("Adjusted R² never falls.", False),
        ("Here $F > 1$, so adjusted R² rises.", False),
        ("/// proof\nFrom $\\bar R^2_F > \\bar R^2_R$.\n\n$$\nMSE_F < MSE_R\n$$\n///", True),
        ("/// proof\nFrom $\\bar R^2_F > \\bar R^2_R$.\n\n$$\nMSE_F > MSE_R\n$$\n///", False),
    ],
)
def test_general_statements_are_held_against_the_library(statement, true):
    assert (faults(f"{statement}\n\n{block()}") == []) == true


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip("\n"),
        lambda text: (
            text.replace(".\n", ".  \n").replace("///\n", "/// \n").replace("```\n", "``` \n")
        ),
    ],
)
def test_pages_check_the_same_however_an_editor_saves_them(save):
    page = example("F is 0.83.\nThe p-value is 0.5, and adjusted R² rises.")
    assert len(faults(page)) == 2
    assert faults(save(page)) == faults(page)


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "page.md").write_bytes("Text.\nR²".encode("cp1252"))
    (fault,) = check_file(tmp_path / "page.md").faults
    assert (fault.line, "UTF-8" in fault.message) == (2, True)


def test_a_labs_text_is_held_against_its_cells():
    lab = '# %% [markdown]\n# # Lab\n\n# %%\nprint("n =", 7)\n\n# %% [markdown]\n'
    lab += "# It has\n# {} rows.\n"
    assert check(lab.format(7), lab="sample").faults == []
    assert [fault.line for fault in check(lab.format(8), lab="sample").faults] == [9]


def test_a_number_that_nothing_computes_is_not_given_a_value():
    (fault,) = faults(example("It comes to 7.77."))
    assert "does not compute" in fault and "which is" not in fault


def test_story_numbers_are_counted():
    numbers = check(example("In 2019, 7 firms had an F of 0.83, 9.1<!-- exempt: why -->.")).numbers
    assert (numbers["unchecked"], numbers["checked"], numbers["exempt"]) == (2, 1, 1)


def test_the_library_outranks_a_printed_label():
    code = f"{CODE}\nprint('F =', 3.5)"
    assert faults(example("F is 0.83.", code)) == []
    assert "which is 0.83333333" in faults(example("F is 3.5.", code))[0]


def test_thresholds_may_be_printed_whole():
    code = "from adjr2 import thresholds\nprint(thresholds(n=30, k=3))"
    assert faults(example("BIC asks for 3.001, and $F_{AIC} = 1.72$.", code)) == []
    assert "which is 1.72" in faults(example("$F_{AIC} = 3.001$", code))[0]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("20<!-- first.sse_reduced - first.sse_full -->", "21<!-- first.df_full -->"),
        ("0.91<!-- sqrt(first.f) -->", "0.91<!-- first.f -->"),
        ("F is 4<!-- second -->.", "F is 4<!-- first -->."),
        ("Adjusted R² rises<!-- second -->.", "Adjusted R² rises<!-- first -->."),
        ("Adjusted R² rises<!-- when F > 1 -->.", "Adjusted R² rises<!-- when F < 1 -->."),
        ("F is 4. <!-- see: second -->", "F is 4. <!-- see: first -->"),
        ("| A<!-- exempt table: quoted --> |\n|---|\n| 7.7 |", "| A |\n|---|\n| 7.7 |"),
    ],
)
def test_each_note(right, wrong):
    code = f"from adjr2 import *\nfirst = {CALL}\nsecond = compare_t(n=9, k=1, t=2)\nprint(first.n)"
    assert faults(example(right, code)) == []
    assert len(faults(example(wrong, code))) == 1


def test_the_f_beside_a_verdict_says_which_result_it_is_about():
    code = f"{CODE}\nprint(compare(n=24, k=2, sse_reduced=500, sse_full=410).f)"
    assert faults(example("It has $F = 4.39$, so adjusted R² rises.", code)) == []
    assert len(faults(example("It has $F = 0.83$, so adjusted R² rises.", code))) == 1


@pytest.mark.parametrize(
    ("row", "sound"),
    [("C | 16 | 4", True), ("C | 17 | 4", False), ("C | 16 | 3", False), ("D | 16 | 4", False)],
)
def test_a_table_of_data_is_held_to_the_blocks_rows(row, sound):
    code = (
        "from adjr2 import flats, residuals\n"
        "residual = residuals(flats(), response='rent', predictors=['area'])\n"
        "print(len(residual))"
    )
    table = f"| Flat | Rent | Residual |\n|---|---|---|\n| {row} |"
    assert (faults(example(table, code)) == []) == sound


def test_a_formula_may_use_a_number_that_a_note_has_checked():
    assert faults(example("A third is 400<!-- sst / 3 -->. So $400/2 = 200$.")) == []
    assert faults(example("A third is 400<!-- sst / 3 -->. So take $400/2$.")) == []
    assert faults(example("So take $400/2$.")) != []


@pytest.mark.parametrize(
    ("prose", "fault"),
    [
        (r"The mean leaves $n - 1$<!-- df_total --> free.", ""),
        (r"The mean leaves $n - 2$<!-- df_total --> free.", "comes to 22"),
        (r"So $\nu - k = n - 1$<!-- df_total -->.", "is false at"),
        (r"It is $\gamma - 1$<!-- df_total -->.", "cannot be worked out"),
        (r"So $F = b^2\,\Sigma z^2 / \mathrm{MSE}_F = b^2/\mathrm{se}^2$.", ""),
        (r"So $F = b^2\,\Sigma z^2 / \mathrm{MSE}_R$.", "is false at"),
        (r"So $-2 \ln L = n \ln(\mathrm{SSE}/n) + n\,(1 + \ln(2\pi))$.", ""),
        (r"So $-2 \ln L = n \ln(\mathrm{SSE}/n) + n\,(2 + \ln(2\pi))$.", "is false at"),
        (r"The variance is $\sigma^3$.", "only a square"),
        (r"Take $x^{20}$, $x^{-1}$ and $x^2.$", ""),
        (r"Take $x^20$.", "write ^{20}"),
        (r"Take $x^-1$.", "write ^{-1}"),
        (r"Take $x^0.5$.", "write ^{0.5}"),
    ],
)
def test_formulas_without_figures(prose, fault):
    found = " ".join(faults(example(prose)))
    assert fault in found and bool(found) == bool(fault)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        # The inputs of arithmetic need no computing, and may be quoted.
        (r"With 2.605, $2.056 \times 2.605 = 5.36$.", r"With 2.65, $2.056 \times 2.605 = 5.36$."),
        # A result may be out by the rounding of its inputs, and no further.
        (r"$2.1 \times 3.7 = 7.9$", r"$2.1 \times 3.7 = 8.2$"),
        (r"$7.3 \pm 1.9 = [5.4, 9.2]$", r"$7.3 \pm 1.9 = [9.2, 5.4]$"),
        (r"$b \pm 2.1 se = -7.3 \pm 2.1(1.5)$ is 3.15 each way.", r"$-7.3 \pm 2.1(1.5)$ is 3.51."),
        (r"$-7.3 \pm 1.9$ has limits −9.2 and −5.4.", r"$-7.3 \pm 1.9$ has limits −9.2 and 5.4."),
        ("$1 - 0/20 = 1$", "$1 - 0/17 = 1$"),
        ("Suppose that $h = 7.5, 2/4 = 0.5$.", "Suppose that $h = 7.5, 2/4 = 0.7$."),
        ("Suppose that the dose is 7.5.", "The dose is 7.5."),
        ("A 95% interval uses 1.96.", "A 59% interval uses 1.96."),
        ("A 95% interval uses 1.96.", "A 95% interval uses 1.69."),
        ("We use $k = 5$ folds.", "We use $k = 5$ predictors."),
        ("A medium effect has 0.15.", "A medium dose has 0.15."),
        ("The MSE on the test set is $93/4 = 23.25$.", "The MSE is $93/4 = 23.25$."),
        ("The 5% test asks for 4.35.", "The 5% test asks for 8.10."),
        ("BIC favours the smaller model.", "BIC favours the larger model."),
        (
            "R² is 0.583 for the smaller model and 0.6 for the larger one.",
            "R² is 0.583 for the smaller model and 0.583 for the larger one.",
        ),
        (
            "Adjusted R² rises if $F > 1$, and is unchanged if $F = 1$.",
            "Adjusted R² rises if $F > 1$, and is unchanged if $F < 1$.",
        ),
    ],
)
def test_what_a_textbook_writes_passes_and_its_mistakes_do_not(right, wrong):
    assert faults(example(right)) == []
    assert faults(example(wrong)) != []


def test_a_given_needs_no_computing_in_the_question_but_does_in_the_answer():
    exercise = (
        "//// exercise | A\n{}\n\nFind it. <!-- ask: f -->\n\n/// answer\n{}\n\n{}///\n////\n"
    )
    assert faults(exercise.format("The dose is 7.5.", "It is small.", block())) == []
    assert faults(exercise.format("The dose is small.", "It is 7.5.", block())) != []
    assert faults(exercise.format("SSE is 470.", "It is small.", block())) != []


def test_a_printed_abbreviation_names_a_formula():
    code = f"{CODE}\nprint('VIF = 1.76')"
    assert faults(example(r"$\mathrm{VIF} = 1/(1 - 0.431) \approx 1.76$", code)) == []
    assert "1.76" in faults(example(r"$\mathrm{VIF} = 1/0.431 \approx 2.32$", code))[0]


def test_a_sentence_that_names_a_result_is_held_to_that_one():
    code = f"from adjr2 import *\nage = {CALL}\ndose = compare_t(n=9, k=1, t=2)\nprint(age.n)"
    assert faults(example("For the dose, F is 4. F is 0.83 for age.", code)) == []
    assert len(faults(example("For the dose, F is 0.83. F is 4 for age.", code))) == 2
    assert faults(example("The dose wins, but the other has $F = 0.83$.", code)) == []


@pytest.mark.parametrize(
    ("prose", "count"),
    [
        ("See model 37, in lesson 3.1.", 0),
        ("It picks that model 37.4% of the time.", 1),
        ("We give the model 481<!-- sse_full -->.", 1),
    ],
)
def test_a_number_after_a_word_such_as_model_is_read_unless_it_only_names_one(prose, count):
    assert len(faults(example(prose))) == count


@pytest.mark.parametrize(
    ("tex", "count"),
    [
        (r"SSE_R - SSE_F = 2b\,\Sigma ez - b^2\,\Sigma z^2", 0),
        (r"SSE_R - SSE_F = b\,\Sigma ez - b^2\,\Sigma z^2", 1),
        (r"VIF = 1/(1 - R^2_z)", 0),
        (r"VIF = 1/(1 + R^2_z)", 1),
    ],
)
def test_formulas_of_the_added_variable_plot_are_tried(tex, count):
    assert len(faults(example(f"In general, ${tex}$."))) == count


@pytest.mark.parametrize("prose", ["We saw 480<!-- sse_ful -->.", "![Bars](figure:t_sqared)"])
def test_a_mistaken_name_gets_a_few_suggestions(prose):
    (fault,) = faults(example(prose))
    suggested = fault.rpartition(": ")[2].split(", ")
    assert suggested[0] in ("sse_full", "t_squared") and len(suggested) <= 4
