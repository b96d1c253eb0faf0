cruller-profile 1
# The CTS sizes its data by the device's limits. These keep the slow ways of running it short, and take no feature away.
local-mem-size = 32 KiB
global-mem-size = 1 GiB
max-mem-alloc-size = 256 MiB
