package dev.cruller.runtime.debug.expression;

import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.MemoryView;
import java.util.List;
import java.util.Map;

/**
 * What an expression can see.
 *
 * @param key the same object wherever the variables have the same names and types
 * @param range the work-item's ids and sizes, at {@link dev.cruller.ir.Detail.Range.Property#index}; empty if there is
 *     no work-item
 */
public record Viewpoint(Object key, Map<String, Datum> variables, MemoryView memory, List<Long> range) {}
