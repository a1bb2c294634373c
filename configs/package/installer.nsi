; Installs for one user, so it needs no administrator. windows.sh gives VERSION, STAGE and INSTALLER.
Target amd64-unicode
RequestExecutionLevel user
Name Blindspot
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Blindspot"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Blindspot"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON blindspot.ico
!define MUI_UNICON blindspot.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\blindspot-app.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Blindspot will be removed. Your games, progress and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be deleted.
!macro RemoveProgram
  again:
  ClearErrors
  Delete "$INSTDIR\blindspot.exe"
  IfErrors 0 removed
  MessageBox MB_RETRYCANCEL "Blindspot is running. Choose Quit in the app, and close any chess program that uses it." /SD IDCANCEL IDRETRY again
  Abort
  removed:
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Blindspot.lnk" "$INSTDIR\blindspot-app.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName Blindspot
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\blindspot-app.exe"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  ; File by file, since the user may keep their own in these folders.
  !include "${STAGE}.removal.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Blindspot.lnk"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
