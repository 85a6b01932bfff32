/** Reads the records of XML files. */
@NullMarked
package dev.rowsh.xml;

import org.jspecify.annotations.NullMarked;
