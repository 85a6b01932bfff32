/**
 * A user's SQL over flows, run so that SSIS types, exact values and source positions survive it.
 */
@NullMarked
package dev.rowsh.steps.sql;

import org.jspecify.annotations.NullMarked;
