/** Judges results against expectation files, merges shards, and writes them for people and for programs. */
@NullMarked
package dev.cruller.conformance.report;

import org.jspecify.annotations.NullMarked;
