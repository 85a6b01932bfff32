package dev.rowsh.js;

import dev.rowsh.flow.Flow;

/** A verb's result that is a plain value to scripts, and a table to people. */
public record Shown(Object value, Flow table) {}
