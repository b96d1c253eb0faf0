package dev.cruller.cli.data;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Writes one file's content. */
interface Encoder {
    /** Less than the most that a {@code ByteBuffer} holds. */
    int CHUNK_BYTES = 1 << 20;

    void writeTo(OutputStream out) throws IOException;

    static void writeBytes(MemorySegment bytes, OutputStream out) throws IOException {
        for (long offset = 0; offset < bytes.byteSize(); offset += CHUNK_BYTES) {
            out.write(bytes.asSlice(offset, Math.min(CHUNK_BYTES, bytes.byteSize() - offset))
                    .toArray(ValueLayout.JAVA_BYTE));
        }
    }
}
