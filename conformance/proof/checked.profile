cruller-profile 1
# The CTS sizes its data by the device's limits. These keep checked runs short, and take no feature away.
local-mem-size = 32 KiB
global-mem-size = 1 GiB
max-mem-alloc-size = 256 MiB
image2d-max-width = 1024
image2d-max-height = 1024
image3d-max-width = 768
image3d-max-height = 640
image3d-max-depth = 640
image-max-array-size = 640
image-max-buffer-size = 65536
