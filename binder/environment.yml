# The dependencies of pyproject.toml. binder/environment.yml is a copy of this file.
name: mlintro
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - anywidget>=0.9.18,<0.12
  - chardet>=7.4.1,<8
  - contourpy>=1.3,<2
  - ipykernel>=6.29,<8
  - ipython>=8.18,<10
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1,<4
  - jupyter_client>=8.6,<9
  - jupyterlab>=4.7,<5
  - lark>=1.2.2,<2
  - markdown-it-py>=3,<5
  - markupsafe>=2.1,<4
  - matplotlib-base>=3.10.7,<4
  - mdit-py-plugins>=0.4.2,<1
  - nbclient>=0.10,<0.12
  - nbformat>=5.10,<6
  - numpy>=2.2,<3
  - openpyxl>=3.1,<4
  - pandas>=2.2,<4
  - pillow>=11,<14
  - scikit-learn>=1.9,<2
  - scipy>=1.16,<2
  - tornado>=6.4,<7
  - traitlets>=5.13,<6
  - voila>=0.5.8,<0.6
  - wheel>=0.45,<1
  - pip:
      - math-core>=0.9,<0.10
