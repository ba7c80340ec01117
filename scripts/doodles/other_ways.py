"""Other usual ways to draw the bots' words, model-made, in `strokes.py`'s notation."""

# Learned, for the words that have no doodles by people.
LEARNED = {
    "acorn": [
        "loop 20,40 30,22 50,18 70,22 80,40 50,43; arc 50,42 25,48 0,180; line 50,18 53,5",
    ],
    "anchor": ["line 50,8 50,92; line 32,26 68,26; arc 50,64 38,28 0,180; maybe oval 50,4 5,5"],
    "balloon": [
        "oval 50,30 22,27; maybe shape 50,57 46,62 54,62; curve 50,57 46,74 53,86 48,98",
        "oval 50,34 31,31; both line 33,60 41,80; box 39,80 61,96; maybe oval 50,34 13,31",
    ],
    "bottle": ["shape 43,5 57,5 57,30 68,42 68,95 32,95 32,42 43,30"],
    "flag": [
        "line 25,5 25,97; line 25,5 82,24 25,44",
        "line 20,5 20,97; box 20,5 84,46; maybe line 20,19 84,19; maybe line 20,32 84,32",
    ],
    "igloo": [
        """arc 42,76 38,46 180,345; line 4,76 96,76; arc 86,76 10,20 180,360; line 66,56 86,56
        line 7,60 62,60; line 15,44 69,44; maybe line 30,60 30,76; maybe line 42,44 42,60""",
    ],
    "island": [
        """oval 50,78 42,13; curve 50,76 54,50 50,26; both curve 50,26 36,20 22,32
        both curve 50,26 42,12 30,10""",
    ],
    "lamp": [
        "shape 36,6 64,6 78,42 22,42; both line 46,42 46,86; box 30,86 70,94",
        "shape 40,4 60,4 70,30 30,30; line 50,30 50,96; line 35,96 65,96",
    ],
    "log": [
        """oval 14,50 10,16; line 14,34 88,34; line 14,66 88,66; arc 88,50 8,16 270,450
        maybe oval 14,50 4,7; maybe line 34,45 66,45; maybe line 46,56 80,56""",
    ],
    "plane": [
        """loop 4,52 20,43 80,43 94,50 80,58 20,59; line 40,58 62,84 60,58
        line 42,43 60,20 58,43; line 80,43 94,26 94,50""",
    ],
    "planet": ["oval 50,50 27,27; oval 50,50 48,10"],
    "pyramid": [
        """shape 50,15 95,85 5,85; line 35,38 65,38; line 20,62 80,62
        maybe line 50,38 50,62; maybe both line 36,62 36,85""",
    ],
    "rocket": [
        """shape 50,3 64,28 64,80 36,80 36,28; maybe line 36,28 64,28; both line 36,60 22,86 36,80
        maybe oval 50,44 6,6; maybe line 41,80 44,94 50,85 56,94 59,80""",
    ],
    "sofa": [
        """line 14,48 14,26 86,26 86,48; both box 4,48 18,76; box 18,58 82,76
        maybe line 50,26 50,58""",
    ],
    "tulip": [
        """line 33,6 41,19 50,6 59,19 67,6; arc 50,6 17,36 0,180; line 50,42 50,97
        maybe loop 50,82 58,66 74,58 66,76""",
    ],
    "volcano": [
        """line 6,92 38,38 62,38 94,92; maybe line 6,92 94,92; maybe line 30,52 42,58 52,50 68,56
        line 50,32 50,8; both line 43,33 30,12""",
    ],
}

# Never learned, so that the benchmark can tell whether a neat drawing is taken for those above.
UNSEEN = {
    "book": "box 24,10 76,90; line 32,10 32,90; maybe box 42,26 67,40",
    "candle": "box 42,32 58,96; line 50,32 50,24; loop 50,5 44,18 50,25 56,18",
    "car": "box 4,45 96,66; line 24,45 32,26 68,26 76,45; both oval 26,73 9,9",
    "chair": "line 30,5 30,95; line 30,55 72,55 72,95; maybe line 30,61 72,61",
    "clock": "oval 50,50 44,44; line 50,18 50,50 74,50",
    "cloud": """arc 50,38 16,13 190,350; both arc 27,42 12,11 170,320; both arc 17,52 11,10 80,270
        both arc 35,61 16,10 20,180""",
    "cup": "line 18,22 20,80 68,80 70,22; maybe line 18,22 70,22; arc 69,50 19,16 270,450",
    "flower": "oval 50,50 11,11; oval 50,24 12,15; both oval 25,43 15,12; both oval 35,72 13,14",
    "fork": "line 50,4 50,97; both line 38,4 38,32 50,36",
    "hammer": "box 22,8 78,30; box 44,30 56,96",
    "key": "oval 22,50 16,16; line 38,50 95,50 95,66; line 82,50 82,64",
    "mountain": "line 4,85 50,15 96,85; maybe line 4,85 96,85; maybe line 35,38 44,45 55,37 65,38",
    "snowflake": "rays 50,50 0,45 8,0",
    "snowman": "oval 50,75 23,22; oval 50,38 16,15; oval 50,13 11,10; maybe both line 34,36 14,26",
    "star": "shape 50,5 79,93 4,38 96,38 21,93",
    "sun": "oval 50,50 20,20; rays 50,50 22,46 8,0",
    "table": "box 5,30 95,38; both line 15,38 15,80",
    "television": "box 5,18 95,72; line 50,72 50,84; line 32,84 68,84",
    "tent": "shape 50,15 92,85 8,85; line 36,85 50,45 64,85",
    "tree": "oval 50,32 30,28; both line 43,59 43,96; maybe line 43,96 57,96",
    "umbrella": "arc 50,44 44,36 180,360; line 6,44 94,44; line 50,44 50,86; arc 42,86 8,9 0,180",
}
