"""What people stored with release 1 (commit e1fcdca), which wrote these files. Never rewrite them.

`backup.zip` is a site with the four demo campaigns and that of the archive tests' story.
Beside it is each campaign's archive, and `recorded.json` holds what `facts.facts_of` said of each
at the time.
"""
