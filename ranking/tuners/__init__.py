"""The sources of the conference tuners, after Paper Tuner and Relevance Tuner (EC-TEL 2018)."""
