package dev.cruller.abi.host;

import dev.cruller.runtime.scheduling.ClEvent;
import java.util.Arrays;

/** A host's function, with the user data that is its last argument. */
public record Callback(long function, long userData) {
    /** Calls it with some arguments before the user data. */
    public void call(long... arguments) {
        if (!ClEvent.hostIsLeaving()) {
            callAlways(arguments);
        }
    }

    /** For a function of Cruller's own library, which outlives the host's code. */
    void callAlways(long... arguments) {
        long[] words = Arrays.copyOf(arguments, arguments.length + 1);
        words[arguments.length] = userData;
        CFunction.call(function, words);
    }
}
