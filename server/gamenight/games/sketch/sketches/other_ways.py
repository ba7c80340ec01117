"""Other usual ways to draw a word. The bots recognise these too."""

OTHER_WAYS = {
    "balloon": "oval 50,30 22,27; shape 50,57 46,62 54,62; curve 50,62 46,74 53,86 48,98",
    "book": "box 24,10 76,90; line 32,10 32,90; maybe box 42,26 67,40",
    "bottle": "shape 43,5 57,5 57,30 68,42 68,95 32,95 32,42 43,30",
    "candle": "box 42,32 58,96; line 50,32 50,24; loop 50,5 44,18 50,25 56,18",
    "car": "box 4,45 96,66; line 24,45 32,26 68,26 76,45; both oval 26,73 9,9",
    "chair": "line 30,5 30,95; line 30,55 72,55 72,95; maybe line 30,61 72,61",
    "clock": "oval 50,50 44,44; line 50,18 50,50 74,50",
    "cloud": """arc 50,38 16,13 190,350; both arc 27,42 12,11 170,320; both arc 17,52 11,10 80,270
        both arc 35,61 16,10 20,180""",
    "cup": "line 18,22 20,80 68,80 70,22; maybe line 18,22 70,22; arc 69,50 19,16 270,450",
    "flag": "line 25,5 25,97; line 25,5 82,24 25,44",
    "flower": "oval 50,50 11,11; oval 50,24 12,15; both oval 25,43 15,12; both oval 35,72 13,14",
    "fork": "line 50,4 50,97; both line 38,4 38,32 50,36",
    "hammer": "box 22,8 78,30; box 44,30 56,96",
    "key": "oval 22,50 16,16; line 38,50 95,50 95,66; line 82,50 82,64",
    "mountain": "line 4,85 50,15 96,85; maybe line 4,85 96,85; maybe line 35,38 44,45 55,37 65,38",
    "plane": """loop 4,52 20,43 80,43 94,50 80,58 20,59; line 40,58 62,84 60,58
        line 42,43 60,20 58,43; line 80,43 94,26 94,50""",
    "pyramid": """shape 50,15 95,85 5,85; line 35,38 65,38; line 20,62 80,62
        maybe line 50,38 50,62; maybe both line 36,62 36,85""",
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
