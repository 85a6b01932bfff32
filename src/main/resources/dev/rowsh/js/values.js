// Column values in JavaScript. They cross to and from Java as JSON, in the form that ValueJson reads
// and writes: a plain value as itself, and any other as an array that starts with a tag.
(function () {
  'use strict'
  const MOST_DIGITS = 1000
  // What a Date cannot hold: the digits past milliseconds, and the offset.
  const exactDates = new WeakMap()
  const ten = power => 10n ** BigInt(power)

  class Decimal {
    #digits
    #scale

    constructor(digits, scale) {
      this.#digits = digits
      this.#scale = scale
      Object.freeze(this)
    }

    static from(value) {
      if (value instanceof Decimal) return value
      const parts = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,3}))?$/i.exec(String(value).trim())
      if (!parts) throw new TypeError(`${JSON.stringify(String(value))} is not a decimal number`)
      const scale = parts[3].length - Number(parts[4] ?? 0)
      const digits = BigInt(parts[1] + '0' + parts[2] + parts[3])
      return scale < 0 ? new Decimal(digits * ten(-scale), 0) : new Decimal(digits, scale)
    }

    plus(value) {
      const other = Decimal.from(value)
      const scale = Math.max(this.#scale, other.#scale)
      return new Decimal(this.#digits * ten(scale - this.#scale) + other.#digits * ten(scale - other.#scale), scale)
    }

    minus(value) { return this.plus(Decimal.from(value).negated()) }

    times(value) {
      const other = Decimal.from(value)
      return new Decimal(this.#digits * other.#digits, this.#scale + other.#scale)
    }

    dividedBy(value, places) {
      if (!Number.isInteger(places) || places < 0 || places > MOST_DIGITS) {
        throw new RangeError(`give the number of decimal places to keep, from 0 to ${MOST_DIGITS}`)
      }
      const other = Decimal.from(value)
      const top = this.abs().#digits * ten(places + other.#scale)
      const bottom = other.abs().#digits * ten(this.#scale)
      const rounded = (2n * top + bottom) / (2n * bottom)
      return new Decimal((this.#digits < 0n) !== (other.#digits < 0n) ? -rounded : rounded, places)
    }

    round(places = 0) { return this.dividedBy(1, places) }

    negated() { return new Decimal(-this.#digits, this.#scale) }

    abs() { return this.#digits < 0n ? this.negated() : this }

    compare(value) { return Math.sign(Number(this.minus(value).#digits)) }

    equals(value) { return this.compare(value) === 0 }

    toFixed(places = 0) { return this.round(places).toString() }

    toNumber() { return Number(this.toString()) }

    toJSON() { return this.toString() }

    toString() {
      const text = this.abs().#digits.toString().padStart(this.#scale + 1, '0')
      const point = text.length - this.#scale
      return (this.#digits < 0n ? '-' : '') + text.slice(0, point) + (this.#scale ? '.' + text.slice(point) : '')
    }

    get [Symbol.toStringTag]() { return 'Decimal' }

    [Symbol.toPrimitive](hint) {
      if (hint === 'string') return this.toString()
      throw new TypeError(`${this} is an exact decimal, which an operator would round: use plus, minus, times, dividedBy, compare or toNumber`)
    }
  }

  function revive([tag, first, text, offsetMinutes]) {
    switch (tag) {
      case 'bigint': return BigInt(first)
      case 'decimal': return Decimal.from(first)
      case 'float': return Number(first)
      case 'bytes': return Uint8Array.from(first)
    }
    const date = new Date(first)
    exactDates.set(date, { time: first, text })
    if (offsetMinutes !== undefined) Object.defineProperty(date, 'offsetMinutes', { value: offsetMinutes })
    return date
  }

  /** A column's values. `form` is 'plain', 'dates' (numbers are milliseconds) or 'tagged'. */
  function decode(json, form) {
    const values = JSON.parse(json)
    if (form === 'plain') return values
    for (let i = 0; i < values.length; i++) {
      const value = values[i]
      if (value !== null) values[i] = typeof value === 'object' ? revive(value) : form === 'dates' ? new Date(value) : value
    }
    return values
  }

  function encode(value) {
    switch (typeof value) {
      case 'string': case 'boolean': return value
      case 'number': return value - value === 0 ? value : ['problem', `the result is ${value}`, String(value)]
      case 'undefined': return null
      case 'bigint': return ['decimal', String(value)]
    }
    if (value === null) return null
    if (Java.isJavaObject(value)) return encodeJava(value)
    if (value instanceof Date) {
      const time = value.getTime()
      if (time !== time) return ['problem', 'the result is an invalid date', 'Invalid Date']
      const exact = exactDates.get(value)
      return exact !== undefined && exact.time === time ? ['moment', exact.text] : ['date', time]
    }
    if (value instanceof Decimal) return ['decimal', value.toString()]
    if (value instanceof Uint8Array) return ['bytes', Array.from(value)]
    const sort = Array.isArray(value) ? 'an array' : value instanceof Promise ? 'a promise' : typeof value === 'function' ? 'a function' : 'an object'
    return ['problem', `the result is ${sort}, which a column cannot hold`, null]
  }

  function encodeJava(value) {
    const name = value.getClass().getName()
    switch (name) {
      case 'java.math.BigDecimal': case 'java.math.BigInteger': return ['decimal', value.toString()]
      case 'java.time.LocalDate': return ['moment', value.toString() + 'T00:00']
      case 'java.time.LocalDateTime': case 'java.time.OffsetDateTime': case 'java.time.Instant': return ['moment', value.toString()]
      case 'java.time.LocalTime': case 'java.util.UUID': case 'java.lang.StringBuilder': return value.toString()
      case '[B': return ['bytes', Array.from(value)]
      default: return ['problem', `the result is a ${name}, which a column cannot hold`, null]
    }
  }

  return {
    Decimal,
    decode,
    encode,
    decimal: Decimal.from,
    fromJson: (json, form) => decode(json, form)[0],
    toJson: value => JSON.stringify([encode(value)]),
  }
})
