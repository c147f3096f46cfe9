# Hooks for https://pre-commit.com. They need modelc on the PATH; see docs/commands.md.
- id: modelc-fmt
  name: modelc fmt
  description: Format MJCF and URDF files.
  entry: modelc fmt --only-models -w --
  language: system
  files: \.(xml|mjcf|urdf)$
  require_serial: true

# A change to a fragment or a mesh can break a model that is not staged, so this checks folders.
- id: modelc-check
  name: modelc check
  description: Report every error of each model, and what is probably wrong.
  entry: modelc check
  args: [.]
  language: system
  files: (?i)\.(xml|mjcf|urdf|stl|obj|msh|skn|png|ktx)$
  pass_filenames: false
  verbose: true

# Quicker in a large repository: the staged models, and those that include a staged fragment.
- id: modelc-check-staged
  name: modelc check
  description: Check the staged models, and the models that include a staged fragment.
  entry: modelc check --only-models
  language: system
  files: \.(xml|mjcf|urdf)$
  require_serial: true
  verbose: true
