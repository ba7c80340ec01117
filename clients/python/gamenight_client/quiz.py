"""What a Quiz bot sees, and its move."""

from gamenight.games.quiz.rules import Answer
from gamenight.games.quiz.view import QuizView as View

__all__ = ["Answer", "View"]
