package dev.cruller.findings.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** The text of the files that users write for Cruller: profiles, suppressions and lists of tests. */
public final class UserText {
    private UserText() {}

    /** Decodes UTF-8, and drops a byte order mark. */
    public static String decode(byte[] bytes) throws CharacterCodingException {
        String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
