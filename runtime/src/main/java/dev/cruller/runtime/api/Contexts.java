package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClPlatform;
import dev.cruller.runtime.ContextListener;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.Settings;
import java.util.List;

public final class Contexts {
    /** CL_CONTEXT_PLATFORM must be the platform's handle(). The caller serves CL_PRINTF_CALLBACK_ARM by its listener. */
    public static ClContext create(long[] properties, List<ClDevice> devices, Settings settings, ContextListener listener) {
        throw new UnsupportedOperationException();
    }

    public static ClContext createFromType(ClPlatform platform, long[] properties, long type, Settings settings, ContextListener listener) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClContext context, int name) {
        throw new UnsupportedOperationException();
    }

}
