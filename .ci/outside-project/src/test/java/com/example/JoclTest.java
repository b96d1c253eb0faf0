package com.example;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.cruller.junit.CrullerTest;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_platform_id;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The plain test comes first, so this passes only if the build has let Cruller start before all tests. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class JoclTest {
    private static String platformName() {
        cl_platform_id[] platform = new cl_platform_id[1];
        byte[] name = new byte[100];
        if (CL.clGetPlatformIDs(1, platform, null) == CL.CL_SUCCESS) {
            CL.clGetPlatformInfo(platform[0], CL.CL_PLATFORM_NAME, name.length, Pointer.to(name), null);
        }
        return new String(name, US_ASCII).trim();
    }

    @Test
    void aPlainTestKeepsTheMachinesDriver() {
        assertNotEquals("Cruller", platformName());
    }

    @Test
    @CrullerTest
    void anAnnotatedOneGetsCruller() {
        assertEquals("Cruller", platformName());
        CL.clReleaseContext(CL.clCreateContextFromType(null, CL.CL_DEVICE_TYPE_ALL, null, null, null));
    }
}
