package dev.cruller.backend.cache;

import dev.cruller.ir.BuiltInLibrary;
import java.util.List;

/**
 * What an entry refers to without holding it.
 *
 * @param objects these are stored as their places in the list, so the entry's key must tell which list it is
 */
public record ExternalReferences(BuiltInLibrary library, List<?> objects) {}
