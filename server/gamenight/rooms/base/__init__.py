"""Tools that know no room: clocks, ids, rate limits, pacing, metrics and the watchdog."""
