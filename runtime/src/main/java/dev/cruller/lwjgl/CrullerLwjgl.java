package dev.cruller.lwjgl;

import dev.cruller.Device;
import dev.cruller.OpenClException;
import dev.cruller.abi.Upcalls;
import java.nio.ByteBuffer;
import org.lwjgl.opencl.CL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProviderLocal;
import org.lwjgl.system.MemoryUtil;

/** Makes Cruller the OpenCL implementation that LWJGL calls, inside this JVM and with no OpenCL library. */
public final class CrullerLwjgl {
    private static final class Functions implements FunctionProviderLocal {
        @Override
        public long getFunctionAddress(ByteBuffer name) {
            return Upcalls.address(MemoryUtil.memASCII(MemoryUtil.memAddress(name)));
        }

        @Override
        public long getFunctionAddress(long platform, ByteBuffer name) {
            return getFunctionAddress(name);
        }
    }

    private CrullerLwjgl() {}

    /**
     * Call this before the program's first OpenCL call, and in place of {@code CL.create()} if it has one. From then on
     * Cruller is the only platform that LWJGL sees. A second call does nothing.
     *
     * @throws OpenClException if one of Cruller's properties or variables has a bad value
     */
    public static synchronized void install() {
        // Fails now, with the reason, if a setting is bad.
        Device.cpu();
        // Without this, the first use of CL would look for the system's library.
        Configuration.OPENCL_EXPLICIT_INIT.set(true);
        if (!isInstalled()) {
            CL.destroy();
            CL.create(new Functions());
        }
    }

    private static boolean isInstalled() {
        try {
            return CL.getFunctionProvider() instanceof Functions;
        } catch (IllegalStateException noProvider) {
            return false;
        }
    }
}
