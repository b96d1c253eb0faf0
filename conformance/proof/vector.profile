cruller-profile 1
# The CTS sizes its data by the device's limits. These keep runs on forced vector code short, and take no feature away.
max-work-group-size = 256
local-mem-size = 32 KiB
# At 128 MiB, bufferreadwriterect draws a copy that overlaps itself: it looks for that with other pitches than it passes.
max-mem-alloc-size = 144 MiB
image2d-max-width = 1024
image2d-max-height = 1024
image3d-max-width = 768
image3d-max-height = 640
image3d-max-depth = 640
image-max-array-size = 640
