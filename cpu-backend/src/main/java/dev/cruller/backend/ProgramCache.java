package dev.cruller.backend;

import dev.cruller.backend.cache.DiskCache;
import dev.cruller.ir.Variable;
import java.util.List;

/**
 * Where a program's kernels keep their code between processes.
 *
 * @param stamp tells the program's unit from any other, even from another build of the same source: code refers to the
 *     unit's functions and variables by their places
 * @param variables what {@link CpuKernel#variables} gives for each kernel, or nothing. Finding them would take all the IR.
 */
public record ProgramCache(DiskCache cache, String stamp, List<List<Variable>> variables) {}
