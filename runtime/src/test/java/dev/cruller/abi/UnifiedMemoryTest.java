package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unified memory and the queries of OpenCL 3.1, from a C host. */
@Tag("slow")
class UnifiedMemoryTest {
    private static Hosts.Result checked(String scenario) throws IOException {
        return Hosts.runGathered(Map.of("CRULLER_CHECK", "all"), Hosts.compile("unified", "-lOpenCL"), scenario);
    }

    @Test
    void allocationsFollowTheExtension() throws IOException {
        Map<String, String> variables = Map.of("CRULLER_CHECK", "all,-api");
        assertEquals(
                Hosts.Result.SILENT, Hosts.runGathered(variables, Hosts.compile("unified", "-lOpenCL"), "allocations"));
    }

    @Test
    void theHostMayNotWriteADevicesAllocation() throws IOException {
        Hosts.Result result = checked("host_writes_device_memory");
        assertEquals(1, result.status());
        assertTrue(
                result.err().contains("the host has written at offset 8 of a USM allocation")
                        && result.err().contains("which is device memory"),
                result.err());
    }

    @ParameterizedTest
    @CsvSource({"CRULLER_THREADS, 1, OpenCL 3.1 OpenCL.std 4", "CRULLER_HIDE, cl_khr_il_program, OpenCL 3.0 none 0"})
    void aDeviceIsOfTheVersionWhoseRequirementsItMeets(String variable, String value, String printed)
            throws IOException {
        assertEquals(
                Hosts.Result.printing(printed + "\n"),
                Hosts.runOnIcd(Map.of(variable, value), Hosts.compile("unified", "-lOpenCL"), "versions"));
    }
}
