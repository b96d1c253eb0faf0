package dev.cruller.findings.files;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Puts the JDK's file errors in words. Many of their own messages hold only the path. */
public final class FileFailures {
    private FileFailures() {}

    /** The cause alone, for a message that already names the file. */
    public static String reason(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException exists -> exists.getFile() + " is not a folder";
            case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
            case FileSystemException other ->
                Objects.requireNonNullElse(other.getReason(), other.getClass().getSimpleName());
            default -> String.valueOf(cause.getMessage());
        };
    }
}
