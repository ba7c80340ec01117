"""Games as PettingZoo and Gymnasium environments. docs/bots/environments.md is the reference.

The names in `__all__` are public. The modules of this package are not.
"""

try:
    from gamenight_client.envs.aec import env
    from gamenight_client.envs.policy import policy_bot
    from gamenight_client.envs.single_agent import gym_env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        "gamenight_client.envs needs PettingZoo, Gymnasium and NumPy. "
        "In your clone of Game Night, run: pip install '.[learn]'",
        name=error.name,
    ) from None

__all__ = ["env", "gym_env", "policy_bot"]
