package dev.cruller.abi.host;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.findings.Place;
import dev.cruller.findings.source.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostFramesTest {
    private static final long WRAPPER = 1;
    private static final long LIBC = 2;
    private static final long MAIN = 3;
    private static final long SANITIZER = 4;
    private static final long ICD = 5;
    private static final long PYTHON = 6;
    private static final List<List<String>> FRAMES = List.of(
            List.of("/usr/lib/libwrapper.so", "0x10", "wrap", "??:0"),
            List.of("/usr/lib/libc-debug.so", "0x20", "start", "./csu/libc-start.c:58"),
            List.of("/home/user/app", "0x30", "launch", "/opt/CL/opencl.hpp:900", "main", "/home/user/app.cpp:7"),
            List.of("/home/user/app", "0x40", "backtrace", "/build/sanitizer/interceptors.inc:4277"),
            List.of(),
            List.of("/opt/python/bin/python3.13", "0x50", "_PyEval_EvalFrameDefault", "/build/Python/ceval.c:813"));

    @TempDir
    Path root;

    private String placeOf(long... frames) {
        return HostFrames.place(frames, frame -> FRAMES.get((int) frame - 1), Place.NOWHERE, Repository.at(root))
                .toString();
    }

    @Test
    void skipsSystemLibrariesAndTheCppWrapper() {
        assertEquals("/home/user/app.cpp:7", placeOf(ICD, WRAPPER, LIBC, MAIN, 0));
    }

    @Test
    void namesTheCallingLibraryWhenNoFrameIsTheUsers() {
        assertEquals("/usr/lib/libwrapper.so", placeOf(ICD, WRAPPER, LIBC, 0));
    }

    @Test
    void aScriptsLineComesAfterTheUsersOwnCAndBeforePythons() {
        Place script = new Place("script.py", 3, 0, "");
        LongFunction<List<String>> descriptions = frame -> FRAMES.get((int) frame - 1);
        Repository repository = Repository.at(root);
        assertEquals(
                script, HostFrames.place(new long[] {ICD, WRAPPER, PYTHON, MAIN, 0}, descriptions, script, repository));
        assertEquals("/home/user/app.cpp:7", placeOf(ICD, MAIN, PYTHON, 0));
        assertEquals("/usr/lib/libwrapper.so", placeOf(ICD, WRAPPER, PYTHON, 0));
    }

    @Test
    void skipsASanitizerThatIsLinkedIntoTheProgram() {
        assertEquals("/home/user/app.cpp:7", placeOf(SANITIZER, ICD, MAIN, 0));
    }
}
