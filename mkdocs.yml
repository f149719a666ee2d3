site_name: Jounce
site_description: Make artwork move.
site_dir: build/site

nav:
  - Home: index.md
  - Installing: installing.md
  - Tutorial: tutorial.md
  - Demos: demos.md
  - Guides:
      - The command: command.md
      - Titles, tags and filled shapes: directing.md
      - Artwork: artwork.md
      - XAML: xaml.md
      - Scenes from drawings: drawings.md
      - Physics and joints: physics.md
      - Games and lessons: games.md
      - Labels, trails and arrows: marks.md
      - Hand-made motion: motion.md
      - Particles: particles.md
      - Liquid: liquid.md
      - Jelly: jelly.md
      - Playing live: live.md
      - Exports: exports.md
      - How bodies look: looks.md
      - Sound: sound.md
      - Web pages: page.md
      - Actions: actions.md
  - Look-up:
      - Conventions and mistakes: conventions.md
      - Coming from pymunk: pymunk.md
      - Reference: reference.md
  - The project:
      - Performance: performance.md
      - Architecture: architecture.md
      - Contributing: contributing.md

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer]

validation:
  omitted_files: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

hooks:
  - tools/site_demos.py

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/reference.py]
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            line_length: 80
            show_attribute_values: false
            show_labels: false
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_source: false
