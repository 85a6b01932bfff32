package dev.rowsh.js;

/** A verb's result that is a plain value to scripts, and a table to people. */
public record Shown(Object value, Flow table) {}
