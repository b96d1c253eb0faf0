/** Native memory: where it comes from, how kernels find it by address, and how boxes of it are copied and filled. */
@NullMarked
package dev.cruller.runtime.memory;

import org.jspecify.annotations.NullMarked;
