package dev.rowsh.js;

import dev.rowsh.runtime.Workspace;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a script gets from the program that runs it.
 *
 * @param settings the texts that override parameters, by name
 * @param secrets gives the secret of a name, or fails
 */
public record Host(
    Workspace workspace,
    Display display,
    Map<String, String> settings,
    UnaryOperator<String> secrets) {}
