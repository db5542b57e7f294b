"""How a number is written in a page."""

# Without its sign or a per cent sign: 12, 0.75, .75, 1,200.5, 1 200 or 2.5e-08.
# It captures nothing and is verbose only inside its own brackets, so any pattern can embed it.
NUMBER = r"""(?x:
    (?:
        \d{1,3} (?: [,\u202f] \d{3} )+ (?!\d)   # thousands, after a comma or a narrow space
      | \d+                                     # or plain digits
      | (?= \.\d )                              # or nothing before the point
    )
    (?: \.\d+ )?                                # decimals
    (?: e [-+]? \d+ )?                          # a power of ten
)"""
