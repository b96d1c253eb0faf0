/** JMH benchmarks of the public Java API. */
@NullMarked
package dev.cruller.benchmarks;

import org.jspecify.annotations.NullMarked;
