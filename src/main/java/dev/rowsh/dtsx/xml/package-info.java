/** Reads the XML of a package, in all four formats. */
@NullMarked
package dev.rowsh.dtsx.xml;

import org.jspecify.annotations.NullMarked;
