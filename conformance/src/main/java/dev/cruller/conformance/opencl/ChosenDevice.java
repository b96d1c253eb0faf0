package dev.cruller.conformance.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.TestedDevice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A device of a loaded library, with its handles. */
public record ChosenDevice(Library library, long platform, long device, TestedDevice description) {
    /** Each choice is an index, or a part of the name in any case. */
    public static ChosenDevice find(Library library, String platformChoice, String deviceChoice) {
        try (Arena arena = Arena.ofConfined()) {
            CallsByName calls = new CallsByName(library, arena);
            long[] platforms = list(calls, "clGetPlatformIDs");
            List<String> platformNames = names(calls, "clGetPlatformInfo", platforms, Cl.PLATFORM_NAME);
            int p = choose("platform", platformChoice, platformNames);
            long[] devices = list(calls, "clGetDeviceIDs", platforms[p], Cl.DEVICE_TYPE_ALL);
            List<String> deviceNames = names(calls, "clGetDeviceInfo", devices, Cl.DEVICE_NAME);
            int d = choose("device", deviceChoice, deviceNames);
            TestedDevice description = new TestedDevice(
                    p,
                    platformNames.get(p),
                    d,
                    deviceNames.get(d),
                    calls.text("clGetDeviceInfo", devices[d], Cl.DEVICE_VERSION).strip(),
                    calls.text("clGetDeviceInfo", devices[d], Cl.DRIVER_VERSION).strip(),
                    calls.number("clGetDeviceInfo", devices[d], Cl.DEVICE_TYPE));
            return new ChosenDevice(library, platforms[p], devices[d], description);
        }
    }

    private static long[] list(CallsByName calls, String function, long... subject) {
        MemorySegment count = calls.ints(0);
        Object[] arguments = new Object[subject.length + 3];
        Arrays.setAll(arguments, i -> i < subject.length ? subject[i] : 0L);
        arguments[subject.length + 2] = count;
        if (calls.attempt(function, arguments).error() != Cl.SUCCESS || count.get(JAVA_INT, 0) == 0) {
            return new long[0];
        }
        MemorySegment handles = calls.allocate(8L * count.get(JAVA_INT, 0));
        arguments[subject.length] = count.get(JAVA_INT, 0);
        arguments[subject.length + 1] = handles;
        calls.call(function, arguments);
        return handles.toArray(JAVA_LONG);
    }

    private static List<String> names(CallsByName calls, String function, long[] handles, int query) {
        return Arrays.stream(handles)
                .mapToObj(handle -> calls.text(function, handle, query))
                .toList();
    }

    private static int choose(String kind, String choice, List<String> names) {
        if (names.isEmpty()) {
            throw new ConformanceException(
                    "no OpenCL " + kind + " was found; check that the ICD and the libraries it needs exist");
        }
        boolean byIndex = choice.matches("\\d{1,2}");
        List<String> offered = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i).toLowerCase(Locale.ROOT);
            if (byIndex ? Integer.parseInt(choice) == i : name.contains(choice.toLowerCase(Locale.ROOT))) {
                return i;
            }
            offered.add(i + " (" + names.get(i) + ")");
        }
        throw new ConformanceException(
                "there is no " + kind + " '" + choice + "'; choose from " + String.join(", ", offered));
    }
}
