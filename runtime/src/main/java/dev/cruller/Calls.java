package dev.cruller;

import dev.cruller.backend.launch.Fault;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.Info;
import java.util.function.Supplier;

/** Makes calls into the runtime, and turns its exceptions and answers into the public API's. */
final class Calls {
    static final long[] NO_PROPERTIES = {};

    private Calls() {}

    static <T> T get(Supplier<T> call) {
        try {
            return call.get();
        } catch (ClException e) {
            throw translate(e);
        }
    }

    static void run(Runnable call) {
        try {
            call.run();
        } catch (ClException e) {
            throw translate(e);
        }
    }

    static OpenClException translate(ClException failure) {
        Fault fault = failure.fault();
        OpenClException translated = fault == null
                ? new OpenClException(failure.code(), String.valueOf(failure.getMessage()))
                : new KernelFaultException(failure.code(), KernelFault.of(fault));
        if (failure.getCause() != null) {
            translated.initCause(failure.getCause());
        }
        return translated;
    }

    static OpenClException invalidValue(String rule) {
        return new OpenClException(Cl.CL_INVALID_VALUE, rule);
    }

    static long number(Supplier<Info> query) {
        Info answer = get(query);
        return answer instanceof Info.Int32(int value) ? Integer.toUnsignedLong(value) : ((Info.Int64) answer).value();
    }

    static String text(Supplier<Info> query) {
        return ((Info.Text) get(query)).value();
    }
}
