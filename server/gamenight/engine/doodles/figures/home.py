SKETCHES = {
    "bed": """line 5,25 5,78; line 95,45 95,78; box 5,55 95,68; oval 20,48 12,6
        curve 35,55 38,44 60,43 85,44 95,50; maybe line 46,43 44,55; maybe oval 5,22 3,3""",
    "book": """both curve 50,28 32,20 8,24; both line 8,24 8,76; both curve 8,76 32,72 50,80
        line 50,28 50,80; both curve 16,37 30,35 43,39; both curve 16,49 30,47 43,51
        maybe both curve 16,61 30,59 43,63""",
    "bottle": """box 43,4 57,12; both curve 44,12 43,27 34,39 32,50; line 32,50 32,95 68,95 68,50
        maybe box 32,56 68,78""",
    "broom": """line 48,58 48,2 52,2 52,58; shape 39,58 61,58 74,96 26,96; line 37,66 63,66
        both line 42,72 37,96; both line 48,72 46,96""",
    "candle": """box 39,38 61,86; line 50,38 50,28; curve 50,4 43,20 50,30 57,20 50,4
        curve 20,86 32,94 68,94 80,86; line 20,86 80,86; maybe curve 50,38 53,52 57,50 58,38""",
    "chair": """line 28,88 28,5 62,5 62,50; shape 28,50 62,50 76,63 42,63; line 42,63 42,97
        line 76,63 76,97; line 62,63 62,86; line 28,18 62,18; maybe line 28,31 62,31""",
    "clock": """oval 50,50 44,44; line 50,22 50,50 69,60; rays 50,50 36,42 12,0
        maybe oval 50,50 2,2""",
    "cup": """oval 42,34 28,7; curve 14,34 17,65 28,82 56,82 67,65 70,34
        curve 70,43 87,43 88,60 66,68; maybe curve 34,22 30,15 36,9 33,2
        maybe curve 50,22 46,15 52,9 49,2""",
    "door": """box 26,5 74,95; oval 67,53 3,3; maybe box 35,14 65,42; maybe box 35,63 65,87
        maybe line 14,95 86,95""",
    "envelope": "box 5,22 95,78; line 5,22 50,56 95,22; maybe both line 5,78 39,48",
    "fork": """both curve 36,4 36,28 40,37 47,43; both line 45,4 45,29; arc 50,29 14,3 0,180
        line 47,43 45,94 50,97 55,94 53,43""",
    "hammer": """line 45,28 44,96 56,96 55,28; box 20,8 31,30
        line 31,12 60,10 74,16 84,32 70,25 58,28 31,27; maybe line 44,70 56,70""",
    "key": """oval 22,50 18,18; oval 19,50 6,6
        line 39,45 95,45 95,68 87,68 87,56 80,56 80,66 72,66 72,55 39,55""",
    "ladder": """both line 32,3 29,97; line 32,16 68,16; line 31,33 69,33; line 31,50 69,50
        line 30,67 70,67; line 29,84 71,84""",
    "lamp": """shape 35,6 65,6 81,45 19,45; line 50,45 50,84; arc 50,94 21,10 180,360
        line 29,94 71,94; maybe line 67,45 67,61""",
    "light bulb": """curve 40,72 37,60 26,42 32,22 50,15 68,22 74,42 63,60 60,72; box 40,72 60,88
        line 40,80 60,80; arc 50,88 6,6 0,180; maybe line 47,72 42,44 47,49 50,42 53,49 58,44 53,72
        maybe both line 22,18 14,11; maybe both line 18,40 7,40""",
    "pencil": """shape 8,92 16,66 74,8 92,26 34,84; line 16,66 34,84; line 65,17 83,35
        line 11,83 17,89; maybe line 25,75 74,26""",
    "scissors": """both oval 32,81 12,13; both line 38,70 47,43 74,5 56,49 42,74
        maybe oval 50,50 1,1""",
    "sofa": """curve 16,48 17,29 32,25 68,25 83,29 84,48; both box 4,48 19,76; box 19,58 81,76
        line 50,25 50,66; line 19,66 81,66; both line 13,76 13,84""",
    "table": """shape 20,26 80,26 96,45 4,45; both line 9,45 9,85 15,85 15,45
        both line 28,45 28,70""",
    "television": """box 8,30 92,86; box 15,37 73,79; line 32,6 50,30 70,6; oval 83,46 3,3
        oval 83,60 3,3; maybe both line 25,86 20,95""",
    "umbrella": """arc 50,46 45,38 180,360; both arc 20,46 15,6 180,360; arc 50,46 15,6 180,360
        line 50,40 50,86; arc 42,86 8,9 0,180; line 50,8 50,2; maybe both curve 50,8 39,24 35,46""",
}
