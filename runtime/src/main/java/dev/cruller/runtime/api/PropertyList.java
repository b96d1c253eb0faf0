package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;

import dev.cruller.runtime.ClException;
import java.util.HashMap;
import java.util.Map;

/** A list of names and values, as contexts, queues and samplers take. */
final class PropertyList {
    static final long[] NONE = {};

    private final Map<Long, Long> values = new HashMap<>();

    /** Refuses, with a code, a name that is not among the known ones or comes twice. */
    PropertyList(long[] list, int code, int... known) {
        for (int i = 0; i < list.length && list[i] != 0; i += 2) {
            if (!isAmong(list[i], known)) {
                throw new ClException(code, Rules.hex(list[i]) + " is not a supported property here");
            }
            Rules.require(i + 1 < list.length, code, "the last property has no value");
            if (values.put(list[i], list[i + 1]) != null) {
                throw new ClException(code, "the property " + Rules.hex(list[i]) + " is given twice");
            }
        }
    }

    static void requireEmpty(long[] list) {
        if (list.length > 0 && list[0] != 0) {
            throw new ClException(CL_INVALID_PROPERTY, Rules.hex(list[0]) + " is not a supported memory property");
        }
    }

    boolean has(int name) {
        return values.containsKey((long) name);
    }

    long get(int name, long otherwise) {
        return values.getOrDefault((long) name, otherwise);
    }

    private static boolean isAmong(long name, int[] known) {
        for (int candidate : known) {
            if (candidate == name) {
                return true;
            }
        }
        return false;
    }
}
