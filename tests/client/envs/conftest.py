import pytest

pytest.importorskip("pettingzoo", reason="PettingZoo has no release for this Python")
