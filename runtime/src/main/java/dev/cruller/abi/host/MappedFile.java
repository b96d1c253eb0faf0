package dev.cruller.abi.host;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;

/**
 * A jar's bytes in memory, with as much of a file's interface as the JDK's zip reader uses. The ICD library puts it in
 * that reader, in {@code classes.c}, so that a host may close any descriptor.
 */
final class MappedFile extends RandomAccessFile {
    private final ByteBuffer bytes;

    /** Closes the file that it replaces. */
    MappedFile(RandomAccessFile replaced, String path, ByteBuffer bytes) throws IOException {
        super(path, "r");
        this.bytes = bytes;
        super.close();
        replaced.close();
    }

    @Override
    public long length() {
        return bytes.capacity();
    }

    @Override
    public void seek(long position) {
        bytes.position((int) Math.min(position, length()));
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count = Math.min(length, bytes.remaining());
        bytes.get(target, offset, count);
        return count == 0 && length > 0 ? -1 : count;
    }
}
