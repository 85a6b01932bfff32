// The four access modes of SSIS's Excel source.
const db = connect(param('Connection', 'samples/demo.db'))
const target = db.table('dbo.Employee')
if (!target.exists()) {
  db.exec(`CREATE TABLE Employee (
    EmployeeID int NOT NULL PRIMARY KEY, LoginID varchar(50) NOT NULL, Title nvarchar(50), HireDate date,
    Salaried bit, Rate money, VacationHours smallint, rowguid uniqueidentifier, Notes nvarchar(4000))`)
}

const book = workbook(param('Workbook', 'samples/data/employees.xlsx'))
vars.Table = 'First10Rows'
vars.Query = 'SELECT * FROM [Sheet1$] WHERE Salaried'

const sources = {
  'a sheet': book.table('Sheet1$'),
  'a named range': book.table('First10Rows'),
  'a name in a variable': book.table(vars.Table),
  'SQL': book.query('SELECT * FROM [Sheet1$]'),
  'SQL with a parameter': book.query('SELECT * FROM [Sheet1$] WHERE EmployeeID > ?', 10),
  'SQL in a variable': book.query(vars.Query),
}

// Cells arrive as in SSIS: numbers DT_R8, currency DT_CY, dates DT_DATE, long text DT_NTEXT.
print(sources['a sheet'].schema())

const toTableTypes = transform()
  .convert({
    EmployeeID: { type: 'DT_I4', as: 'Copy of EmployeeID' },
    LoginID: { type: 'DT_STR,50,1252', as: 'Copy of LoginID' },
    Title: { type: 'DT_WSTR,50', as: 'Copy of Title' },
    HireDate: { type: 'DT_DBDATE', as: 'Copy of HireDate' },
    VacationHours: { type: 'DT_I2', as: 'Copy of VacationHours' },
  })
  .derive({ Guid: '(DT_GUID)("{" + rowguid + "}")' })

for (const [mode, source] of Object.entries(sources)) {
  const { written } = source.pipe(toTableTypes).into(target, {
    map: {
      EmployeeID: 'Copy of EmployeeID',
      LoginID: 'Copy of LoginID',
      Title: 'Copy of Title',
      HireDate: 'Copy of HireDate',
      VacationHours: 'Copy of VacationHours',
      rowguid: 'Guid',
    },
    mode: 'upsert',
    key: 'EmployeeID',
  })
  print(`${mode}: ${written} rows`)
}

target.drop('Notes').preview(14)
