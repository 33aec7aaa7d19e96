site_name: tiekit
site_description: Social network analysis and link mining for Python
site_dir: build/site
# Plain file names, so that the built site also works when opened from a folder.
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 2
markdown_extensions: [attr_list]
extra_css: [theme/manual.css]
hooks: [docs/theme/reference.py]
exclude_docs: |
  *.py
  __pycache__/
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Start:
      - index.md
      - graphs.md
      - files.md
      - command-line.md
      - plots.md
      - networkx.md
      - examples.md
  - Guides:
      - overview.md
      - distances.md
      - position.md
      - ranking.md
      - structure.md
      - communities.md
      - links.md
      - mining.md
      - spread.md
      - trust.md
      - search.md
      - models.md
      - generators.md
      - extract.md
      - summarize.md
  - Look up:
      - methods.md
      - limits.md
      - performance.md
  - Extend:
      - distributed.md
      - compiled.md
      - architecture.md
