package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;

/** A type that the user asked for, and how to convert to it. */
public record TypeSpec(DataType type, ConversionOptions options) {}
