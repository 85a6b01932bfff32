package dev.rowsh.xml;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the records of an XML file are. What is null is found from the file.
 *
 * @param at the path of the record's element
 * @param columns the columns that come before the record's own, each with its path from the record
 * @param lists the columns that hold JSON arrays
 */
public record XmlOptions(
    @Nullable String at,
    List<Map.Entry<String, String>> columns,
    @Nullable List<String> lists,
    @Nullable Charset encoding) {}
