package dev.cruller.backend.emit;

import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Location;

/** Marks the lines of one function in its code. A class names one file, so what another file gave gets the line of its call. */
final class SourceLines {
    /** The most that a class file can hold, of lines and of the bytes of a name. */
    private static final int LIMIT = 0xffff;

    private final String file;
    private final String baseName;

    SourceLines(Location function) {
        file = function.file();
        baseName = file.substring(file.lastIndexOf('/') + 1);
    }

    void mark(Code code, Location location) {
        Location here = location;
        while (!here.file().equals(file) && here.call() instanceof Location.Call call) {
            here = call.site();
        }

        if (here.isKnown() && here.file().equals(file) && here.line() <= LIMIT && baseName.length() < LIMIT / 3) {
            code.add(new Stmt.Line(baseName, here.line()));
        }
    }
}
