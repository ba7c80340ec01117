"""The built-in word lists."""

from gamenight.games.sketch.sketches import SKETCHES
from gamenight.games.sketch.words import word_list

_LISTS = {
    "animals": """
        ant, bat, bear, bee, bird, butterfly, camel, cat, caterpillar, chicken, cow, crab
        crocodile, dog, dolphin, duck, elephant, fish, flamingo, frog, giraffe, hedgehog, horse
        jellyfish, kangaroo, ladybird, lion, monkey, mouse, octopus, owl, penguin, pig, rabbit
        shark, sheep, snail, snake, spider, starfish, turtle, whale, worm, zebra
    """,
    "food": """
        apple, bacon, banana, bread, broccoli, burger, cake, candy, carrot, cheese, cherry
        chocolate, coconut, cookie, corn, croissant, cupcake, doughnut, egg, fries, grapes, honey
        hot dog, ice cream, lemon, lollipop, milk, mushroom, onion, pancake, peanut, pear, peas
        pineapple, pizza, popcorn, pretzel, pumpkin, sandwich, soup, spaghetti, strawberry, sushi
        watermelon
    """,
    "home": """
        bath, bed, book, bottle, broom, bucket, candle, chair, clock, comb, cup, curtain, door
        envelope, fork, fridge, hammer, iron, kettle, key, knife, ladder, lamp, light bulb, mirror
        oven, pencil, piano, pillow, scissors, shower, sofa, spoon, stairs, table, teapot
        telephone, television, toaster, toilet, toothbrush, umbrella, vase, window
    """,
    "nature": """
        acorn, beach, cactus, campfire, cave, cloud, comet, desert, feather, flower, forest, grass
        hill, iceberg, icicle, island, lake, leaf, lightning, log, moon, mountain, nest, palm tree
        planet, puddle, rain, rainbow, river, rock, rose, shell, snowflake, snowman, star, sun
        sunflower, tornado, tree, tulip, volcano, waterfall, wave, web
    """,
    "travel": """
        ambulance, anchor, backpack, balloon, bicycle, bridge, bus, cable car, canoe, car, caravan
        castle, compass, crane, fire engine, flag, helicopter, hotel, igloo, lighthouse, map
        motorbike, parachute, passport, plane, pyramid, road, rocket, sailboat, scooter, ship
        skateboard, sledge, submarine, suitcase, taxi, tent, ticket, tractor, traffic light, train
        truck, tunnel, windmill
    """,
    "play": """
        archery, badminton, baseball, basketball, bowling, boxing, camera, cards, chess, clown
        crown, darts, dice, doll, domino, dragon, drum, fishing, football, ghost, golf, guitar
        juggling, kite, mask, medal, mermaid, microphone, pirate, puzzle, robot, sandcastle, seesaw
        skiing, slide, surfing, swing, teddy bear, tennis, trampoline, trophy, trumpet, wizard
        yo-yo
    """,
}

CATEGORIES = {
    name: word_list([*word_list(text), *SKETCHES.get(name, ())]) for name, text in _LISTS.items()
}
