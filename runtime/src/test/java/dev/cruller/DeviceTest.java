package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeviceTest extends ApiFixture {
    @Test
    void answersQueries() {
        assertEquals(4, device.computeUnits());
        assertContains(device.version(), "OpenCL 3.1 ");
        assertTrue(device.features().contains("__opencl_c_int64"));
        Map<String, Object> properties = device.properties();
        assertEquals(4L, properties.get("CL_DEVICE_MAX_COMPUTE_UNITS"));
        assertEquals(2L, properties.get("CL_DEVICE_TYPE"));
        assertEquals("FULL_PROFILE", properties.get("CL_PLATFORM_PROFILE"));
        assertEquals(device.name(), properties.get("CL_DEVICE_NAME"));
    }

    @Test
    void subDevicesShareAContext() {
        List<Device> parts = device.partition(1, 3);
        assertEquals(List.of(1, 3), parts.stream().map(Device::computeUnits).toList());
        try (Context shared = Context.create(parts.get(0), parts.get(1))) {
            Buffer<int[]> out = shared.buffer(new int[1]);
            Kernel set = shared.build("kernel void set(global int *out) { *out = 5; }")
                    .kernel("set");
            shared.newQueue(parts.get(1)).launch(set, Range.of(1), out).await();
            assertArrayEquals(new int[] {5}, out.read());
        }
        parts.forEach(Device::close);

        List<Device> halves = device.partitionEqually(2);
        assertEquals(2, halves.size());
        halves.forEach(Device::close);
    }

    @Test
    void aHiddenExtensionIsGoneFromQueriesAndTheCompiler() {
        assertTrue(device.extensions().contains("cl_khr_fp64"));
        Device plain = Device.cpu(Settings.defaults().hide("cl_khr_fp64"));
        assertFalse(plain.extensions().contains("cl_khr_fp64"));
        try (Context without = Context.create(plain)) {
            assertThrows(BuildException.class, () -> without.build("kernel void k(double x) {}"));
        }
    }

    @Test
    void aBadSettingIsNamed() {
        assertRefused("CL_INVALID_VALUE", "threads", () -> Settings.defaults().threads(0));
        assertRefused("CL_INVALID_VALUE", "'colour'", () -> Settings.defaults().with("colour", "red"));
    }
}
