// Dirty dates, table to table: varchar columns holding NULL, '', the word NULL and dates.
const db = connect(param('Connection', 'samples/demo.db'))

const source = db.table('dbo.tblEmployees_Source')
if (!source.exists()) {
  db.exec(`CREATE TABLE tblEmployees_Source (
    EmployeeID int NOT NULL, Department varchar(50), HireDate varchar(20), BirthDate varchar(20))`)
  csv('samples/data/employee-dates.csv', { types: 'text' }).into(source)
}

const target = db.table('dbo.tblEmployees')
if (!target.exists()) {
  db.exec(`CREATE TABLE tblEmployees (
    EmployeeID int NOT NULL PRIMARY KEY, Department varchar(50), HireDate date, BirthDate date)`)
}

source
  .derive({
    CleanHireDate: 'ISNULL(HireDate) || HireDate == "NULL" || HireDate == "" ? "1980-01-01" : HireDate',
    CleanBirthDate: 'ISNULL(BirthDate) || BirthDate == "NULL" || BirthDate == "" ? "1900-01-01" : BirthDate',
  })
  .convert({
    CleanHireDate: { type: 'DT_DATE', as: 'Converted CleanHireDate' },
    CleanBirthDate: { type: 'DT_DATE', as: 'Converted CleanBirthDate' },
  })
  .into(target, {
    map: { HireDate: 'Converted CleanHireDate', BirthDate: 'Converted CleanBirthDate' },
    extra: ['CleanHireDate', 'CleanBirthDate'],
    mode: 'upsert',
    key: 'EmployeeID',
  })

target.preview()
