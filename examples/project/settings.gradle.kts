rootProject.name = "smoothing"
