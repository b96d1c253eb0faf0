package dev.cruller.conformance;

/**
 * The device under test.
 *
 * @param type its {@code cl_device_type} bits
 */
public record TestedDevice(
        int platformIndex, String platform, int index, String name, String version, String driver, long type) {
    public String describe() {
        return platform + ", " + name + " (" + version + ", driver " + driver + ")";
    }
}
