"""The sheet that a host downloads and fills in, in each language. The texts are model-made."""


def _sheet(headings: str, planet: str, even: str) -> list[list[str]]:
    question, answer, correct, seconds = headings.split("|")
    return [
        [question, *(f"{answer} {letter}" for letter in "ABCDEF"), correct, seconds],
        [*planet.split("|"), "", "", "", "B", ""],
        [even, "2", "3", "4", "5", "", "", "A, C", "30"],
    ]


TEMPLATES = {
    "en": _sheet(
        "Question|Answer|Correct answer|Seconds",
        "Which planet is the largest?|Mars|Jupiter|Venus",
        "Which numbers are even?",
    ),
    "de": _sheet(
        "Frage|Antwort|Richtige Antwort|Sekunden",
        "Welcher Planet ist der größte?|Mars|Jupiter|Venus",
        "Welche Zahlen sind gerade?",
    ),
    "es": _sheet(
        "Pregunta|Respuesta|Respuesta correcta|Segundos",
        "¿Qué planeta es el más grande?|Marte|Júpiter|Venus",
        "¿Qué números son pares?",
    ),
    "fr": _sheet(
        "Question|Réponse|Bonne réponse|Secondes",
        "Quelle planète est la plus grande ?|Mars|Jupiter|Vénus",
        "Quels nombres sont pairs ?",
    ),
    "pt": _sheet(
        "Pergunta|Resposta|Resposta correta|Segundos",
        "Qual planeta é o maior?|Marte|Júpiter|Vênus",
        "Quais números são pares?",
    ),
    "ko": _sheet(
        "문제|보기|정답|제한 시간(초)",
        "가장 큰 행성은 무엇일까요?|화성|목성|금성",
        "짝수는 어느 것일까요?",
    ),
}
