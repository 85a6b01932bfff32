/** The JavaScript engine, and the bridge between it and flows. The only user of GraalVM. */
@NullMarked
package dev.rowsh.js;

import org.jspecify.annotations.NullMarked;
