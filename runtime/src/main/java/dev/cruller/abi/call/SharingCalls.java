package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_DEVICE_NOT_FOUND;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_GL_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;

import dev.cruller.runtime.ClException;

/**
 * Sharing with OpenGL, EGL and Direct3D, which Cruller does not offer. The dispatch table has slots for it, so each call
 * answers as it must for a context that was not made from a graphics one.
 */
final class SharingCalls {
    private SharingCalls() {}

    static void run(Call call) {
        int code =
                switch (call.entry().parameters().getFirst().type()) {
                    case "cl_context" -> {
                        call.context();
                        yield CL_INVALID_CONTEXT;
                    }
                    case "cl_command_queue" -> {
                        call.queue();
                        yield CL_INVALID_CONTEXT;
                    }
                    case "cl_mem" -> {
                        call.memory();
                        yield CL_INVALID_GL_OBJECT;
                    }
                    case "cl_platform_id" -> {
                        call.platform();
                        yield CL_DEVICE_NOT_FOUND;
                    }
                    default -> CL_INVALID_OPERATION;
                };
        throw new ClException(code, "Cruller does not share objects with OpenGL, EGL or Direct3D");
    }
}
