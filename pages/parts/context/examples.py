"""Sentences to start from. The atlas reads them as it reads any other."""

SENTENCES = {
    "python": "A python ate a wild mouse on the muddy bank of the river.",
    "bank": "The bank raised its interest rate, and the bond market fell.",
    "rock": "The rock band played bass and drums at a club on its first tour.",
    "apple": "Apple sold its first computer with no mouse or keyboard.",
    "cell": "The virus infects a cell and copies its genes.",
}

PAIRS = {
    "bank": ("They fished from the bank of the river.", "The bank refused to lend her the money."),
    "python": ("A python is a snake that squeezes its prey.", "The library is written in Python and Java."),
    "rock": ("The band plays loud rock on its new album.", "Granite is a rock made of quartz and feldspar."),
    "apple": ("She baked a pie with apples and cinnamon.", "The orchard grows pears, plums and apples."),
    "mouse": (
        "Click the left button of the mouse to open the menu.",
        "The owl caught a mouse and other small rodents.",
    ),
    "cell": ("The prisoner was locked in a cell by the guards.", "A membrane surrounds the nucleus of the cell."),
}
