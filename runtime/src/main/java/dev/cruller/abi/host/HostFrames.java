package dev.cruller.abi.host;

import dev.cruller.findings.Place;
import dev.cruller.findings.source.Repository;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the stacks that the ICD library notes into places in a C or Python host. See {@code caller.c}. */
public final class HostFrames {
    /** {@code struct cruller_caller} has this many return addresses, and then a line and the name of a script. */
    private static final int FRAMES = 16;

    private static final int DESCRIPTION_BYTES = 1 << 16;
    private static final Pattern POSITION = Pattern.compile("(.+):([1-9]\\d{0,8})( \\(discriminator.*)?");

    /** The system's libraries and headers, Python's installed packages, and Khronos's C++ wrapper and SYCL wherever they lie. */
    private static final Pattern NOT_THE_USERS =
            Pattern.compile("(/usr(/local)?)?/(lib|lib64|include)/.*|.*/(site|dist)-packages/.*|.*/(opencl|cl2?)\\.hpp"
                    + "|.*/include/sycl/.*|.*/lib(sycl|ur_\\w+)\\.so[.\\d]*");

    /** The interpreter, and what its {@code ctypes} calls through. All further frames are the interpreter's too. */
    private static final Pattern PYTHONS_OWN =
            Pattern.compile(".*/(python[\\d.]*[dt]*|libpython\\d[^/]*|libffi[.-][^/]*|lib-dynload/[^/]*)");

    private final Callback describer;
    private final Map<Long, List<String>> described = new ConcurrentHashMap<>();

    public HostFrames(long describer) {
        this.describer = new Callback(describer, 0);
    }

    public CallSite siteOf(long caller) {
        long[] words = HostMemory.readLongs(caller, FRAMES + 1);
        int line = (int) words[FRAMES];
        String script = line > 0 ? HostMemory.readString(caller + (long) Long.BYTES * words.length) : "";
        return repository -> place(
                words,
                frame -> described.computeIfAbsent(frame, this::describe),
                line > 0 ? repository.file(script).place(line, 0) : Place.NOWHERE,
                repository);
    }

    /** The innermost frame of the user's own code, or else the line of a Python script, or else the caller of OpenCL. */
    static Place place(long[] frames, LongFunction<List<String>> descriptions, Place inScript, Repository repository) {
        Place fallback = inScript;
        // The ICD library's frames have no description. Before them may come a sanitizer's, which wraps backtrace().
        boolean outside = false;
        for (int i = 0; i < FRAMES && frames[i] != 0; i++) {
            List<String> lines = descriptions.apply(frames[i]);
            outside |= lines.isEmpty();
            if (!outside || lines.size() < 2) {
                continue;
            }
            String function = lines.size() > 2 && !lines.get(2).equals("??") ? lines.get(2) + " at " : "";
            Place inModule = new Place(repository.nameOf(Path.of(lines.get(0))), 0, 0, function + lines.get(1));
            fallback = fallback.equals(Place.NOWHERE) ? inModule : fallback;
            if (PYTHONS_OWN.matcher(lines.get(0)).matches()) {
                break;
            }
            // A system library's debug information may name its sources by relative paths.
            if (NOT_THE_USERS.matcher(lines.get(0)).matches()) {
                continue;
            }
            boolean hasSource = false;
            // A function and its position, and the same for each function that it was inlined into.
            for (int at = 3; at < lines.size(); at += 2) {
                Matcher position = POSITION.matcher(lines.get(at));
                if (position.matches()) {
                    hasSource = true;
                    if (!NOT_THE_USERS.matcher(position.group(1)).matches()) {
                        return repository.file(position.group(1)).place(Integer.parseInt(position.group(2)), 0);
                    }
                }
            }
            if (!hasSource) {
                return inModule;
            }
        }
        return fallback;
    }

    private List<String> describe(long frame) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(DESCRIPTION_BYTES);
            describer.callAlways(frame, text.address(), DESCRIPTION_BYTES);
            return text.getString(0).lines().toList();
        }
    }
}
