// The checks that NullUses puts in the copy of a function. None changes a value.
// A slip is a null that an operator took for 0 or for text. `slips` has those behind what is being computed.
// A slip's `as` is what the null became: 'number', 'text' or 'NaN'. 'either' and those that start with 'if' await a result.
// open() comes before an expression and its check after it, so that the check sees only that expression's slips.
(() => function (mark, columns, describeThrown, isCondition) {
  'use strict'
  const NONE = []
  const watched = Array.from(columns)
  // The slips behind the value of a variable, which has a number, or of an assigned column, which has a name.
  const held = new Map()
  // The slips of the expressions around it. Those that began before the row's first slip have no entry.
  const outers = []
  let slips = NONE, nulls = NONE, failure = null

  const join = (first, second) => second.length === 0 ? first : first.length === 0 ? second : [...new Set([...first, ...second])]
  const isNothing = value => value === null || value === undefined || value !== value
  // An undefined in a sum, as in row.Day?.getMonth() + 1, is only wrong once its NaN is spelt out.
  const hasNaN = value => typeof value === 'string' && value.includes('NaN')
  const asNaN = value => hasNaN(value) ? 'NaN' : value !== value ? 'ifNaN' : null
  const isSpelt = as => as === 'text' || as === 'NaN'
  const nullColumn = name => nulls.find(key => key.toLowerCase() === String(name).toLowerCase())

  /** `change` tells what each of the expression's slips counts as from here on; null drops it. */
  const changed = change => slips.length === 0 ? NONE : slips.flatMap(slip => {
    const as = change(slip.as)
    return as === null ? [] : as === slip.as ? slip : { ...slip, as }
  })

  function close(value, change) {
    slips = join(outers.pop() ?? NONE, changed(change))
    return value
  }

  function settle(value) {
    slips = changed(as => as === 'ifNaN' ? asNaN(value) : isNothing(value) ? null : as)
  }

  function fail({ as, column, source }) {
    const named = nullColumn(column)
    throw failure ??= mark + [as, ...named === undefined ? [source, ...nulls] : ['', named]].join('\0')
  }

  function failIfWrong() {
    const wrong = slips.find(slip => slip.as !== 'ifNaN')
    if (wrong !== undefined) fail(wrong)
  }

  function slip(as, column, source) {
    checks.any = true
    slips = [...slips, { as, column, source }]
  }

  const checks = {
    // Whether the row has had a slip, and the value that is being checked.
    any: false,
    v: null,
    open() {
      outers.push(slips)
      slips = NONE
    },
    operand(as, column, source, value) {
      if (value === null) slip(as, column, source)
      // As in 'Mr ' + row.Last?.trim().
      else if (value === undefined) slip(as === 'either' || as === 'ifText' ? 'ifText' : 'ifNaN', column, source)
      return value
    },
    operands(as, column, source, values) {
      if (Array.isArray(values) && values.includes(null)) slip(as, null, 'an item of ' + source)
      return values
    },
    // Only its result shows whether + added or joined.
    joined: value => close(value, as => {
      if (as === 'either' || as === 'ifText') return typeof value === 'string' ? 'text' : as === 'either' ? 'number' : asNaN(value)
      return as === 'ifNaN' ? asNaN(value) : as
    }),
    addend: value => close(value, as => value || as === 'ifNaN' ? as : 'ifText'),
    // Math.max is right to take a null for 0, unless 0 wins. A running maximum may have no other value yet.
    greatest(isRunning, max) {
      if (checks.any) checks.open()
      return (...values) => {
        const best = max(...values.filter(value => value !== null))
        const isWrong = best < 0 && !(isRunning && best === -Infinity)
        return close(max(...values), as => as !== 'ifGreatest' ? as : isWrong ? 'number' : null)
      }
    },
    test: value => close(value, as => value ? as : null),
    // row.N < 9 && row.N > 0 is false, as in SQL. But the 0 of row.Price && row.Price * row.Qty is a result.
    both: value => close(value, as => value || value === 0 ? as : null),
    equality: value => close(value, as => value && !isSpelt(as) ? as : null),
    // A helper's test for NULL excuses only what the helper was given.
    call: value => close(value, as => as),
    key: value => close(value, () => null),
    // What leaves the function cannot be put right later, so it fails before it has an effect.
    // A message or a key may spell a NULL out.
    leave(value, maySpell) {
      const outer = outers.pop() ?? NONE
      const wrong = join(outer, isNothing(value) ? NONE : slips)
        .find(slip => slip.as === 'number' || (isSpelt(slip.as) && !maySpell))
      if (wrong !== undefined) fail(wrong)
      // In names += row.Last, only the result shows whether the null was spelt out.
      slips = join(outer, slips.filter(slip => slip.as === 'ifText'))
      return value
    },
    store(value, place) {
      settle(value)
      if (slips.length === 0) held.delete(place)
      else held.set(place, slips)
      slips = outers.pop() ?? NONE
      return value
    },
    read(place) {
      slips = join(slips, held.get(place) ?? NONE)
    },
    asks(column) {
      const asked = slips.length > 0 ? nullColumn(column) : undefined
      if (asked !== undefined && slips.some(slip => (nullColumn(slip.column) ?? asked) === asked)) slips = NONE
    },
    // What a try was computing is lost.
    caught(error) {
      slips = NONE
      outers.length = 0
      return __rowshMasked(error)
    },

    // The name of a helper may have been given to another since it was copied.
    inPlaceOf: (original, copy) => helper => helper === original ? copy : helper,
    checking: (copy, usesResult) => (row, index) => {
      if (checks.any) {
        checks.any = false
        slips = NONE
        failure = null
        outers.length = 0
        held.clear()
      }
      nulls = []
      for (var k = 0; k < watched.length; k++) if (row[watched[k]] === null) nulls.push(watched[k])
      var result
      try {
        result = copy(row, index)
        if (typeof result === 'object' && result?.[Symbol.toStringTag] === 'Generator') result = [...result]
      } catch (error) {
        describeThrown(error)
        failIfWrong()
        throw failure ?? error
      }
      if (!checks.any) return result
      // The function's own catch may have hidden it.
      if (failure !== null) throw failure
      if (usesResult && (isCondition ? !result : isNothing(result))) return result
      if (hasNaN(result)) settle(result)
      for (const [place, more] of held) if (typeof place === 'string') slips = join(slips, more)
      failIfWrong()
      return result
    },
  }
  return checks
})
